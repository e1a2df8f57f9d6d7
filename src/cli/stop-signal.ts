/** Aborts on Ctrl-C or SIGTERM, with the signal's name as its reason. */
export function stopSignal(): AbortSignal {
  const controller = new AbortController();
  // Not `once`: under npm a Ctrl-C arrives twice, and the second must not cut the work in flight.
  for (const name of ['SIGINT', 'SIGTERM']) process.on(name, () => controller.abort(name));
  return controller.signal;
}
