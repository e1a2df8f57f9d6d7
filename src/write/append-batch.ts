import type { Attributes } from '../model/attributes.ts';
import { appendEntries } from './append.ts';
import { stampTimes } from './arrival.ts';
import { type AppendResult, emptyResult, Intake, MAX_REJECTIONS, type Sink } from './intake.ts';
import type { Project } from './project.ts';
import { SharedCommits } from './shared-commits.ts';

const commitsOf = new WeakMap<Project, SharedCommits>();

export function storeSink(project: Project): Sink {
  const commits = commitsOf.getOrInsertComputed(
    project,
    () => new SharedCommits((entries) => appendEntries(project, entries)),
  );
  return async (entries) => {
    stampTimes(entries);
    const result = emptyResult();
    (await commits.append(entries)).forEach((outcome, index) => {
      if (outcome === 'accepted') result.accepted++;
      else if (outcome === 'duplicate') result.duplicates++;
      else if (result.rejected++ < MAX_REJECTIONS) {
        result.rejections.push({ line: index + 1, code: outcome.code, message: outcome.message });
      }
    });
    return result;
  };
}

/** Appends one batch, whose records `fill` adds. */
export async function appendBatch(
  project: Project,
  attributes: Attributes,
  fill: (intake: Intake) => Promise<void>,
): Promise<AppendResult> {
  const intake = new Intake(storeSink(project), project.policy, attributes);
  await fill(intake);
  const result = await intake.flush();
  project.onAppend?.(result);
  return result;
}
