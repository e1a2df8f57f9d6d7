export function percentile(values: readonly number[], fraction: number): number {
  return (
    values.toSorted((left, right) => left - right)[Math.min(Math.floor(values.length * fraction), values.length - 1)] ??
    Number.NaN
  );
}

export const median = (values: readonly number[]): number => percentile(values, 0.5);

export async function millisOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Asks for something, and returns the check of its answer. The check runs off the clock. */
export type Probe = (round: number) => Promise<() => void>;

export async function timeProbe(probe: Probe, round: number): Promise<number> {
  const start = performance.now();
  const check = await probe(round);
  const millis = performance.now() - start;
  check();
  return millis;
}

/** Each probe's median, in milliseconds. They take turns, so that noise falls on all alike. The first fifth warms up. */
export async function medians<const Probes extends readonly Probe[]>(
  rounds: number,
  probes: Probes,
): Promise<{ [Index in keyof Probes]: number }> {
  const samples = probes.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, probe] of probes.entries()) {
      const millis = await timeProbe(probe, round);
      if (round >= Math.ceil(rounds / 5)) samples[index]?.push(millis);
    }
  }
  return samples.map(median) as { [Index in keyof Probes]: number };
}
