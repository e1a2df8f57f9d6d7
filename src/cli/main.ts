#!/usr/bin/env node
import { enableCompileCache } from 'node:module';
import { setFlagsFromString } from 'node:v8';
import envPaths from 'env-paths';

// On a large machine V8 lets the heap reach four times what is live before it collects. Twice costs little time.
setFlagsFromString('--heap-growing-percent=100');
// Not in Node's default place, the temporary folder, where another user could put code.
enableCompileCache(envPaths('turnledger', { suffix: '' }).cache);

await import('./run.ts');
