const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;
const PRIVATE = /^((10|192\.168|172\.(1[6-9]|2\d|3[01])|169\.254)\.[\d.]+|.+\.local)$/;

/** From where an address can be opened, as far as the address itself tells. */
export function reachOf(url: string): "computer" | "network" | "unknown" {
  const { hostname } = new URL(url);
  if (LOOPBACK.test(hostname)) return "computer";
  return PRIVATE.test(hostname) ? "network" : "unknown";
}
