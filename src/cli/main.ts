#!/usr/bin/env node
import { enableCompileCache } from 'node:module';
import { setFlagsFromString } from 'node:v8';
import envPaths from 'env-paths';

// On a large machine V8 lets the heap reach four times what is live before it collects. Twice costs little time.
setFlagsFromString('--heap-growing-percent=100');
// Else V8 guesses at the embedded store's indirect calls, and compiles its largest function anew after each wrong guess.
setFlagsFromString('--wasm-deopts-per-function-limit=0');
// Not in Node's default place, the temporary folder, where another user could put code.
enableCompileCache(envPaths('turnledger', { suffix: '' }).cache);

await import('./run.ts');
