import assert from 'node:assert/strict';
import type { Http } from '../support/http.ts';

interface TraceInfo {
  trace_id: string;
  trace_metadata: Record<string, string>;
}

const API = '/api/3.0/mlflow/traces';
const SESSION = 'mlflow.trace.session';
const costOf = (trace: TraceInfo): number => JSON.parse(trace.trace_metadata['mlflow.trace.cost'] ?? '{}').total_cost;

/** MLflow's nearest way to each of our answers. Costs are floats there. */
export class Mlflow {
  readonly http: Http;

  constructor(http: Http) {
    this.http = http;
  }

  #search(request: object): Promise<{ traces?: TraceInfo[]; next_page_token?: string }> {
    const locations = [{ type: 'MLFLOW_EXPERIMENT', mlflow_experiment: { experiment_id: '0' } }];
    return this.http.json(`${API}/search`, { locations, ...request });
  }

  async requireEmpty(): Promise<void> {
    assert.equal((await this.#search({ max_results: 1 })).traces, undefined, 'Give MLflow an empty database.');
  }

  async wholeSession(id: string): Promise<{ spans: number; cost: number }> {
    const { traces = [] } = await this.#search({
      filter: `metadata.\`${SESSION}\` = '${JSON.stringify(id)}'`,
      max_results: 100,
    });
    const query = traces.map((trace) => `trace_ids=${trace.trace_id}`).join('&');
    const whole = await this.http.json<{ traces: { spans: unknown[] }[] }>(`${API}/batchGet?${query}`);
    return {
      spans: whole.traces.reduce((count, trace) => count + trace.spans.length, 0),
      cost: traces.reduce((sum, trace) => sum + costOf(trace), 0),
    };
  }

  /** It has no list of sessions, so this sums the latest traces before an instant by their session. */
  async sessionCosts(beforeMs: number, traceCount: number): Promise<Map<string, number>> {
    const { traces = [] } = await this.#search({
      filter: `trace.timestamp_ms < ${beforeMs}`,
      order_by: ['timestamp_ms DESC'],
      max_results: traceCount,
    });
    const costs = new Map<string, number>();
    for (const trace of traces) {
      const id = JSON.parse(trace.trace_metadata[SESSION] ?? '""');
      costs.set(id, (costs.get(id) ?? 0) + costOf(trace));
    }
    return costs;
  }

  async costByModel(): Promise<Map<string, number>> {
    type Point = { dimensions: { span_model_name: string }; values: { SUM: number } };
    const { data_points } = await this.http.json<{ data_points: Point[] }>(`${API}/metrics`, {
      experiment_ids: ['0'],
      view_type: 'SPANS',
      metric_name: 'total_cost',
      aggregations: [{ aggregation_type: 'SUM' }],
      dimensions: ['span_model_name'],
    });
    return new Map(data_points.map((point) => [point.dimensions.span_model_name, point.values.SUM]));
  }
}
