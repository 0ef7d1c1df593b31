/** Move numbers on the stones. */
import { kept } from "../shell/storage";
import { numbersReach } from "./study";

/** How many moves back each choice reaches. */
const REACH = { none: 0, last: 10, all: Number.POSITIVE_INFINITY };
type Choice = keyof typeof REACH;
const CHOICES = Object.keys(REACH) as Choice[];

export const numbers = kept("numbers", (stored) => ({
  shown: CHOICES.find((choice) => choice === Object(stored).shown) ?? "none",
}));

numbers.subscribe(({ shown }) => {
  numbersReach.value = REACH[shown];
});

export function cycleNumbers(): void {
  numbers.value = { shown: CHOICES[CHOICES.indexOf(numbers.value.shown) + 1] ?? "none" };
}
