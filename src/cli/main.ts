#!/usr/bin/env node
import { enableCompileCache } from 'node:module';
import envPaths from 'env-paths';

// Not in Node's default place, the temporary folder, where another user could put code.
enableCompileCache(envPaths('turnledger', { suffix: '' }).cache);

await import('./run.ts');
