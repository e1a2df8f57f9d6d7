import { defineConfig } from 'vitest/config';

export default defineConfig({
  // As Node resolves them. With Vite's own conditions, our code and the packages would each get a build of graphql.
  ssr: { resolve: { conditions: ['module-sync', 'node'] } },
  test: {
    include: ['test/**/*.test.ts'],
    // The real clients have packages and a configuration of their own: `npm run test:clients`.
    exclude: ['test/clients/**'],
    globalSetup: 'test/support/global-setup.ts',
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
