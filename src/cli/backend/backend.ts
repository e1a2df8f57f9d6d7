import type { DocumentTypeDecoration } from '@graphql-typed-document-node/core';
import type { IngestPolicy } from '../../model/policy.ts';
import type { Imported, ImportedFile } from '../../store/imported-files.ts';
import type { Sink } from '../../write/intake.ts';

export type Query = <Result, Variables>(
  document: DocumentTypeDecoration<Result, Variables>,
  variables: NoInfer<Variables>,
) => Promise<Result>;

/** What commands need of a project, whether it is open in this process or behind a server. */
export interface Backend {
  query: Query;
  policy(): Promise<IngestPolicy>;
  append: Sink;
  /** Resolves when no turn is left pending, with the store's count of spans in no session. Older servers give none. */
  catchUp(): Promise<{ hiddenSpans?: number }>;
  findImported(asked: Imported): Promise<Imported>;
  rememberImported(files: readonly ImportedFile[]): Promise<void>;
  exportTo(write: (text: string) => Promise<void>): Promise<void>;
  close(): Promise<void>;
}
