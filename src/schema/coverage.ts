import type { CoverageState, TurnGap } from '../projection/coverage.ts';
import type { SessionNode } from '../resolvers/sessions.ts';
import { loadSessionTurns } from '../resolvers/turns.ts';
import { pageArgs } from './arguments.ts';
import { builder } from './builder.ts';
import { describedEnum } from './enums.ts';
import { TurnConnectionRef } from './refs.ts';

export const CoverageStateRef = describedEnum<CoverageState>(
  'CoverageState',
  'There is no COMPLETE: records that are present cannot prove that none is missing.',
  {
    NO_KNOWN_GAP: 'Nothing in the records points to a missing model call.',
    PARTIAL: 'Some calls are missing or some records are unreadable. The totals are a floor.',
    ABSENT: 'The session used a model, and no call was recorded. Its cost is unknown.',
    NONE: 'No model activity and no unreadable record.',
  },
);

const GAP_FIELDS: Record<string, [TurnGap, string]> = {
  turnsMissingModelCalls: ['MISSING', 'Turns with aggregate usage and no attempt, oldest first.'],
  turnsWithFewerModelCallsThanSteps: [
    'SHORT',
    'Turns with fewer calls of kind `main` than the runtime counted steps, oldest first.',
  ],
  turnsWithUnexplainedUsage: [
    'UNEXPLAINED',
    'OpenTelemetry turns whose containers report more output than their attempts, oldest first.',
  ],
};

export const CoverageRef = builder.objectRef<SessionNode>('Coverage').implement({
  description: "What a session's records are known to lack.",
  fields: (t) => ({
    modelCalls: t.expose('coverage', {
      type: CoverageStateRef,
      description: 'How far the recorded calls account for the model activity.',
    }),
    unreadableRecords: t.exposeInt('unreadableRecords', {
      description: 'Invalid records that named this session and were not sent again in a valid form. A floor.',
    }),
  }),
});

for (const [name, [gap, description]] of Object.entries(GAP_FIELDS)) {
  builder.objectField(CoverageRef, name, (t) =>
    t.field({
      type: TurnConnectionRef,
      description,
      args: pageArgs(t.arg, 20),
      resolve: (session, args) => loadSessionTurns(session, { ...args, gap }),
    }),
  );
}
