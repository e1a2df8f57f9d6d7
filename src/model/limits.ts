const MIB = 1024 * 1024;

export const LIMITS = {
  bodyBytes: 64 * MIB,
  recordBytes: 32 * MIB,
  jsonDepth: 200,
  idBytes: 256,
  attributes: 64,
  attributeNameBytes: 128,
  attributeValueBytes: 1024,
  // What one turn or trace may weigh, in records. It is projected whole, within a heap of 1 GiB.
  bundleWeight: 250_000,
  tokenCount: 1e12,
  messageCodePoints: 1000,
  // Four bytes each still fits a PostgreSQL index entry.
  labelCodePoints: 512,
} as const;
