import { expect, test } from "vitest";
import { reachOf } from "./reach";

test.each([
  ["127.0.0.1", "computer"],
  ["[::1]", "computer"],
  ["192.168.1.7", "network"],
  ["172.20.0.3", "network"],
  ["goban.local", "network"],
  ["172.32.0.3", "unknown"],
  ["10.club.example", "unknown"],
])("%s is reached from: %s", (host, reach) => {
  expect(reachOf(`http://${host}:7361/games/x`)).toBe(reach);
});
