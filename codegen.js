import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { printSchema } from 'graphql';
import { buildSchema } from './src/schema/index.ts';

const scalars = { ID: 'string', DateTime: 'string', Decimal: 'string', SafeInt: 'number', JSON: 'unknown' };

const documentFiles = ['src', 'test', 'bench', 'examples']
  .filter(existsSync)
  .flatMap((root) => readdirSync(root, { recursive: true, encoding: 'utf8' }).map((path) => join(root, path)))
  .filter((path) => basename(path) === 'documents.graphql');

const fragmentsFor = (documents) =>
  ['.', '..'].map((folder) => join(dirname(documents), folder, 'fragments.graphql')).filter(existsSync);

// Each documents.graphql gets a documents.generated.ts beside it.
const typedDocuments = documentFiles.map((documents) => [
  join(dirname(documents), 'documents.generated.ts'),
  {
    documents: [...fragmentsFor(documents), documents],
    plugins: ['typescript-operations', 'typed-document-node'],
    // Apollo Client takes syntax trees; our own clients send text.
    config: {
      scalars,
      strictScalars: true,
      useTypeImports: true,
      documentMode: documents.startsWith('examples') ? 'documentNode' : 'string',
    },
  },
]);

export default {
  schema: printSchema(buildSchema()),
  generates: { 'schema.graphql': { plugins: ['schema-ast'] }, ...Object.fromEntries(typedDocuments) },
};
