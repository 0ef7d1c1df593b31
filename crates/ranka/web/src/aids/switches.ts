import { computed, signal } from "@preact/signals";
import { recall, remember } from "../shell/storage";

const AT_FIRST = {
  control: false,
  preview: true,
  estimate: false,
  liberties: false,
  atari: false,
  life: false,
  illegal: false,
  hint: true,
};

export type Switches = Readonly<typeof AT_FIRST>;
export type Aid = keyof Switches;

export const AIDS = Object.keys(AT_FIRST) as Aid[];

/** For a game that is played without aids. */
export const ALL_OFF = Object.fromEntries(AIDS.map((aid) => [aid, false])) as Switches;

const kept = signal<Switches>(recall("aids", AT_FIRST));

export const switches = computed(() => kept.value);

export function setSwitches(change: Partial<Switches>): void {
  kept.value = { ...kept.value, ...change };
  remember("aids", kept.value);
}
