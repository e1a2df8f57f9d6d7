import type { DocumentNode, ExecutionResult } from 'graphql';
import { type CompiledQuery, compileQuery, isCompiledQuery } from 'graphql-jit';
import { type Executor, interpret } from '../schema/execute.ts';

// Parsed documents are cached, so an entry lives as long as its query stays in use.
const compiled = new WeakMap<DocumentNode, Map<string | undefined, CompiledQuery | 'seen once' | 'uncompilable'>>();

/** Compiles a query the second time that it is seen: compiling costs more than one run saves. */
export const executeCompiled: Executor = (operation, context) => {
  const { schema, document, variables } = operation;
  const name = operation.operationName ?? undefined;
  const byName = compiled.getOrInsertComputed(document, () => new Map());

  let query = byName.get(name);
  if (query === undefined) byName.set(name, 'seen once');
  if (query === 'seen once') {
    const result = compileQuery(schema, document, name);
    query = isCompiledQuery(result) ? result : 'uncompilable';
    byName.set(name, query);
  }
  if (typeof query !== 'object') return interpret(operation, context);
  return query.query(undefined, context, variables ?? {}) as ExecutionResult | Promise<ExecutionResult>;
};
