import { defineConfig } from 'vitest/config';

export default defineConfig({
  // Packages that Node loads itself get graphql's CommonJS build, and there must be only one.
  resolve: { alias: [{ find: /^graphql$/, replacement: 'graphql/index.js' }] },
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/global-setup.ts',
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
