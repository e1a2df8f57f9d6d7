import type { GraphQLSchema } from 'graphql';
import { withAccessChecks } from './access.ts';
import { builder } from './builder.ts';
import './scalars.ts';
import './session.ts';
import './turn-search.ts';
import './logical-call.ts';
import './receipt.ts';
import './usage-report.ts';
import './tool-report.ts';
import './turn-report.ts';
import './attribute-search.ts';
import './ledger-append.ts';
import './ledger-erase.ts';
import './maintenance.ts';
import './projects.ts';

/** For a caller that changes it first, and then adds the access checks itself. */
export const buildUnguardedSchema = (): GraphQLSchema => builder.toSchema();

/** The API, without federation's fields. */
export const buildSchema = (): GraphQLSchema => withAccessChecks(buildUnguardedSchema());
