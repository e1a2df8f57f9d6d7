import type { RouteTable } from './exchange.js';

export const inspectorRoutes = (): RouteTable => ({});
