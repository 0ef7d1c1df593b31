import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { Icon } from "./Icon";

interface Option<T> {
  value: T;
  label: string;
  picture?: ComponentChildren;
}

interface ChoiceProps<T> {
  label: string;
  value: T;
  options: readonly Option<T>[];
  onChange(value: T): void;
}

/** A few choices side by side. */
export function Segments<T extends string>({ label, value, options, onChange }: ChoiceProps<T>) {
  const name = useId();
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class="segments">
        {options.map((option) => (
          <label key={option.value}>
            <input
              type="radio"
              name={name}
              checked={option.value === value}
              onChange={() => onChange(option.value)}
            />
            {option.picture}
            {option.label}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function Select<T extends string | number>(props: ChoiceProps<T> & { required?: boolean }) {
  const id = useId();
  const choose = (index: number) => {
    const option = props.options[index];
    if (option) props.onChange(option.value);
  };
  return (
    <div class="field">
      <label for={id}>{props.label}</label>
      <select
        id={id}
        required={props.required}
        value={props.value}
        onChange={(e) => choose(e.currentTarget.selectedIndex)}
      >
        {props.options.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </select>
      <Icon name="down" />
    </div>
  );
}

interface SwitchProps {
  label: string;
  checked: boolean;
  onChange(checked: boolean): void;
}

export function Switch({ label, checked, onChange }: SwitchProps) {
  return (
    <label class="switch">
      {label}
      <input
        type="checkbox"
        checked={checked}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
    </label>
  );
}

interface SliderProps {
  label: string;
  /** The label and the value are told only to a screen reader: the page shows them otherwise. */
  unlabelled?: boolean;
  value: number;
  /** The value in words. */
  text: string;
  min: number;
  max: number;
  step?: number;
  onChange(value: number): void;
}

export function Slider({ label, unlabelled, text, onChange, ...input }: SliderProps) {
  const id = useId();
  return (
    <div class="field slider">
      <label for={id} class={unlabelled ? "unseen" : undefined}>
        {label}
      </label>
      {!unlabelled && <span aria-hidden="true">{text}</span>}
      <input
        id={id}
        type="range"
        {...input}
        aria-valuetext={text}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}

interface NumberProps {
  label: string;
  /** The text as typed, so that a half-written number survives a redraw. */
  value: string;
  min: number;
  max: number;
  step?: number;
  /** What an empty field means. Without it the field must be filled in. */
  placeholder?: string;
  onChange(value: string): void;
}

export function NumberField({ label, onChange, ...input }: NumberProps) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        id={id}
        type="number"
        required={!input.placeholder}
        {...input}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </div>
  );
}

interface TextProps {
  label: string;
  value: string;
  maxLength: number;
  required?: boolean;
  onChange(value: string): void;
}

export function TextField({ label, onChange, ...input }: TextProps) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input id={id} type="text" {...input} onInput={(e) => onChange(e.currentTarget.value)} />
    </div>
  );
}
