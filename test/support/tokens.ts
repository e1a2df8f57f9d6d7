import { SignJWT } from 'jose';

export const SECRET = 'a-secret-of-more-than-thirty-two-characters';
export const ADMIN = 'static-admin-token';
/** The settings of a server that takes both. */
export const SIGNED = { jwtSecret: SECRET, adminTokens: ADMIN };

export const inSeconds = (seconds) => Date.now() / 1000 + seconds;

/** A read token for an hour, unless the claims say otherwise. */
export const signed = (claims = {}, key = Buffer.from(SECRET), header = { alg: 'HS256' }) =>
  new SignJWT({ aud: 'turnledger', exp: inSeconds(3600), scope: 'read', ...claims })
    .setProtectedHeader(header)
    .sign(key);

export const createProject = (admin, name) =>
  admin.query('mutation ($name: String!) { ledgerProjectCreate(name: $name) { created } }', { name });

export const dropProject = (admin, name) =>
  admin.query('mutation ($name: String!) { ledgerProjectDrop(name: $name) { dropped } }', { name });
