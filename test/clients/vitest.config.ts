import { defineConfig } from 'vitest/config';
import base from '../../vitest.config.ts';

export default defineConfig({
  ...base,
  test: {
    ...base.test,
    include: ['test/clients/*.test.ts'],
    exclude: [],
    globalSetup: ['test/support/global-setup.ts', 'test/clients/install.ts'],
  },
});
