// The class book's lock. It is plain JavaScript, since a page on plain HTTP has no crypto.subtle.

import { xchacha20poly1305 } from "@noble/ciphers/chacha";
import { scryptAsync } from "@noble/hashes/scrypt";

const random = (bytes) => crypto.getRandomValues(new Uint8Array(bytes));

export async function keyFrom(password, salt = random(16)) {
  return { salt, secret: await scryptAsync(password.normalize("NFKC"), salt, { N: 2 ** 16, r: 8, p: 1, dkLen: 32 }) };
}

export function seal({ salt, secret }, bytes) {
  const nonce = random(24);
  return { salt, nonce, sealed: xchacha20poly1305(secret, nonce).encrypt(bytes) };
}

// It throws if the key does not fit.
export const unseal = ({ secret }, { nonce, sealed }) => xchacha20poly1305(secret, nonce).decrypt(sealed);
