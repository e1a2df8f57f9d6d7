import type { GraphQLSchema } from 'graphql';
import { withAccessChecks } from './access.js';
import { builder } from './builder.js';
import './scalars.js';
import './session.js';
import './turn-search.js';
import './logical-call.js';
import './receipt.js';
import './usage-report.js';
import './tool-report.js';
import './turn-report.js';
import './attribute-search.js';
import './ledger-append.js';
import './ledger-erase.js';
import './maintenance.js';
import './projects.js';

/** For a caller that changes it first, and then adds the access checks itself. */
export const buildUnguardedSchema = (): GraphQLSchema => builder.toSchema();

/** The API, without federation's fields. */
export const buildSchema = (): GraphQLSchema => withAccessChecks(buildUnguardedSchema());
