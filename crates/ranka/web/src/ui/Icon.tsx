const PATHS = {
  pencil: "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  undo: "M8 5L4 9l4 4M4 9h10a5 5 0 0 1 0 10h-4",
  redo: "M16 5l4 4-4 4M20 9H10a5 5 0 0 0 0 10h4",
  play: "M8 5l11 7-11 7z",
  up: "M6 15l6-6 6 6",
  search: "M4 10.5a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0-13 0M15.5 15.5L20 20",
  copy: "M9 9h11v11H9zM15 9V4H4v11h5",
  chart: "M4 4v16h16M7 15l4-5 3 3 5-7",
  print: "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7z",
  folder: "M3 6h6l2 2h10v11H3z",
  bulb: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  flag: "M6 21V4h12l-3 4.5 3 4.5H6",
  pass: "M4 12h15M14 7l5 5-5 5",
  first: "M17 6l-6 6 6 6M7 6v12",
  previous: "M15 6l-6 6 6 6",
  next: "M9 6l6 6-6 6",
  down: "M6 9l6 6 6-6",
  last: "M7 6l6 6-6 6M17 6v12",
  frame: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  sliders:
    "M4 7h9M17 7h3M4 17h3M11 17h9M13 7a2 2 0 1 0 4 0a2 2 0 1 0-4 0M7 17a2 2 0 1 0 4 0a2 2 0 1 0-4 0",
  cube: "M12 3l8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9",
  upload: "M12 16V5M7 9l5-5 5 5M5 20h14",
  camera: "M3 8h4l2-3h6l2 3h4v11H3zM8.5 13a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0",
  video: "M3 7h12v10H3zM15 11l6-3v8l-6-3",
  picture: "M4 5h16v14H4zM4 16l5-5 4 4 3-3 4 4",
  rotate: "M19 12a7 7 0 1 1-2.5-5.4L19 9M19 4v5h-5",
  share: "M12 15V4M8 8l4-4 4 4M7 12H5v8h14v-8h-2",
  phone: "M7 3h10v18H7zM11 18h2",
  pause: "M9 6v12M15 6v12",
  tick: "M5 12.5l4.5 4.5L19 7.5",
  chat: "M4 5h16v11H10l-4 4v-4H4z",
  send: "M12 19V5M6 11l6-6 6 6",
  eye: "M2.5 12c4.5-8 14.5-8 19 0c-4.5 8-14.5 8-19 0zM9.5 12a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0",
  shield: "M12 3l7 3v6c0 4-3 7.5-7 9c-4-1.5-7-5-7-9V6z",
  person: "M8.5 8a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0M5 20a7 6 0 0 1 14 0",
  people:
    "M6 8.5a3 3 0 1 0 6 0a3 3 0 1 0-6 0M3 19a6 5 0 0 1 12 0M15.5 5.5a3 3 0 0 1 0 6M17.5 14.5c2 .8 3.5 2.3 3.5 4.5",
  cross: "M6 6l12 12M18 6L6 18",
} as const;

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
