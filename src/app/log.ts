import { type Logger, pino } from 'pino';

/** A line that cannot be written is dropped. Pino's own stream would hang the process when the log's disk is full. */
export const openLog = (level: string): Logger =>
  pino(
    { level, base: undefined },
    process.stderr.on('error', () => {}),
  );
