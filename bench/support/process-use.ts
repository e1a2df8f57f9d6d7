import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

export interface ProcessUse {
  stdout: string;
  /** From its start to its exit. */
  millis: number;
  cpuMillis: number;
  peakMb: number;
}

const REPORT_USE = `data:text/javascript,${encodeURIComponent(`
  import { isMainThread } from 'node:worker_threads';
  if (isMainThread) process.on('exit', () => console.error(JSON.stringify(process.resourceUsage())));`)}`;

/** Runs Node with these arguments, and has it tell what it used. It fails unless the exit code is 0. */
export async function measureNode(args: readonly string[], env: NodeJS.ProcessEnv): Promise<ProcessUse> {
  const start = performance.now();
  const { stdout, stderr } = await promisify(execFile)(process.execPath, ['--import', REPORT_USE, ...args], { env });
  const millis = performance.now() - start;
  const use: NodeJS.ResourceUsage = JSON.parse(stderr.trim().split('\n').at(-1) as string);
  return { stdout, millis, cpuMillis: (use.userCPUTime + use.systemCPUTime) / 1000, peakMb: use.maxRSS * 0.001024 };
}
