// What an import says.
import { hiddenSpansText } from '../../display/hidden-spans.ts';
import { printable } from '../../display/printable.ts';
import { counted } from '../../display/units.ts';
import { groupBy } from '../../model/collections.ts';
import type { ListedFile, Root } from './roots.ts';
import { type Damage, damageLine, type FileOutcome, type ImportRun, rejectionLine } from './run.ts';

const SHOWN_REJECTIONS = 20;

export interface AgentFolder {
  tool: string;
  folder: string;
  files: number;
}

export type Outcome = ImportRun['result'] & {
  hiddenSpans?: number;
  files?: Record<FileOutcome, number>;
  damaged?: Damage[];
  agents?: AgentFolder[];
};

export function agentFolders(roots: readonly Root[], listed: readonly ListedFile[]): AgentFolder[] {
  const byRoot = groupBy(listed, ({ root }) => root);
  return roots.flatMap((root) =>
    root.tool ? { tool: root.tool, folder: root.path, files: byRoot.get(root)?.length ?? 0 } : [],
  );
}

/** One for each tool: where its files are, or where there were none. */
export function agentLines(folders: readonly AgentFolder[]): string[] {
  return Array.from(
    groupBy(folders, ({ tool }) => tool),
    ([tool, own]) => {
      const found = own.filter(({ files }) => files > 0).map((at) => `${counted(at.files, 'file')} in ${at.folder}`);
      return printable(`${tool}: ${found.join(', ') || `nothing in ${own.map(({ folder }) => folder).join(' or ')}`}`);
    },
  );
}

export function fileCounts(outcomes: Iterable<FileOutcome>): Record<FileOutcome, number> {
  const counts = { read: 0, unchanged: 0, passedOver: 0 };
  for (const outcome of outcomes) counts[outcome]++;
  return counts;
}

const filesLine = ({ read, unchanged, passedOver }: Record<FileOutcome, number>): string =>
  [
    `${counted(read, 'file')} read`,
    ...(unchanged > 0 ? [`${counted(unchanged, 'transcript')} unchanged (--again reads them)`] : []),
    ...(passedOver > 0 ? [`${counted(passedOver, 'other file')} passed over`] : []),
  ].join(', ');

const damageNote = (files: number): string =>
  `Damaged lines are in ${counted(files, 'transcript')}. Their sessions' totals may be too low.`;

export function summaryLines(outcome: Outcome): string[] {
  const { accepted, duplicates, skipped, rejected, rejections, hiddenSpans, files, damaged = [] } = outcome;
  const shown = rejections.slice(0, SHOWN_REJECTIONS);
  return [
    ...(files ? [filesLine(files)] : []),
    `${accepted} accepted, ${duplicates} duplicates, ${skipped} skipped, ${rejected} rejected`,
    ...shown.map((rejection) => printable(rejectionLine(rejection))),
    ...(rejected > shown.length ? [`... and ${rejected - shown.length} more`] : []),
    ...damaged.slice(0, SHOWN_REJECTIONS).map((damage) => printable(damageLine(damage))),
    ...(damaged.length > 0 ? [damageNote(damaged.length)] : []),
    ...(hiddenSpans ? [hiddenSpansText(hiddenSpans)] : []),
  ];
}
