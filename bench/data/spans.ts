import { type Attributes, ROOT_CONTEXT, trace } from '@opentelemetry/api';
import { ProtobufTraceSerializer } from '@opentelemetry/otlp-transformer';
import { type ReadableSpan, TracerProvider } from '@opentelemetry/sdk-trace';
import { chunksOf } from '../../src/model/collections.ts';
import { hexId, Random, range } from '../support/random.ts';
import { costOf, LISTED_MODELS, type Model } from './models.ts';

const QUESTION = 'What is the status of order 8841?';

export interface SpanRequest {
  model: Model;
  cost: bigint | null;
}

/** Makes OpenInference spans with the real SDK, in the order that an exporter sends them: the root last. */
export class SpanWriter {
  readonly spans: ReadableSpan[] = [];
  readonly #random: Random;
  readonly #tracer;

  readonly #prompt: string;
  readonly #hasResponseIds: boolean;

  constructor(name: string, { promptBytes = 0, hasResponseIds = false } = {}) {
    this.#hasResponseIds = hasResponseIds;
    // Real prompts have some characters outside ASCII, which makes them dearer to decode.
    this.#prompt = QUESTION.padEnd(
      promptBytes,
      ' The customer’s parcel left the depot on Monday, and hasn’t been scanned since.',
    );
    let serial = 0;
    const done = async (): Promise<void> => {};
    this.#random = new Random(name);
    this.#tracer = new TracerProvider({
      idGenerator: {
        generateTraceId: () => hexId(`${name} ${serial++}`, 32),
        generateSpanId: () => hexId(`${name} ${serial++}`, 16),
      },
      spanProcessors: [{ onStart: () => {}, onEnd: (span) => this.spans.push(span), forceFlush: done, shutdown: done }],
    }).getTracer('openinference.instrumentation.bench');
  }

  /** One agent span over `pairs` model and tool spans. */
  writeTurn(sessionId: string | undefined, startMs: number, pairs = 4): SpanRequest[] {
    const text = {
      'session.id': sessionId,
      'input.value': this.#prompt,
      'output.value': 'It shipped on Tuesday.',
    };
    const root = this.#tracer.startSpan('agent', {
      startTime: startMs,
      attributes: { 'openinference.span.kind': 'AGENT', ...text },
    });
    let now = startMs;
    const child = (name: string, attributes: Attributes): void => {
      const span = this.#tracer.startSpan(
        name,
        { startTime: ++now, attributes: { ...attributes, ...text } },
        trace.setSpan(ROOT_CONTEXT, root),
      );
      now += 50 + this.#random.below(2000);
      span.end(now);
    };
    const requests = range(pairs).map((pair) => {
      const model = this.#random.pick(LISTED_MODELS);
      const [input, output] = [500 + this.#random.below(20_000), 20 + this.#random.below(1000)];
      child('llm', {
        'openinference.span.kind': 'LLM',
        'llm.provider': model.provider,
        'llm.model_name': model.id,
        'llm.token_count.prompt': input,
        'llm.token_count.completion': output,
        'llm.token_count.total': input + output,
        'gen_ai.response.id': this.#hasResponseIds ? `msg_${root.spanContext().traceId}${pair}` : undefined,
      });
      child('tool', {
        'openinference.span.kind': 'TOOL',
        'tool.name': this.#random.pick(['search', 'lookup', 'refund']),
      });
      return { model, cost: costOf(model, input, output) };
    });
    root.end(now + 1);
    return requests;
  }

  bodies(spansPerRequest: number): Uint8Array[] {
    return Array.from(
      chunksOf(this.spans, spansPerRequest),
      (spans) => ProtobufTraceSerializer.serializeRequest(spans) as Uint8Array,
    );
  }
}
