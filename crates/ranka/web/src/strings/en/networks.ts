const megabytes = (bytes: number) => (bytes / 1e6).toFixed(bytes < 1e8 ? 1 : 0);

export const networks = {
  networks: {
    title: "The computer’s network",
    purpose:
      "A network of KataGo’s makes level 10, analysis and reviews stronger, on flat boards up to 19×19. Levels 1 to 9 stay as they are.",
    open: "Choose a network",
    inUse: (name: string) => `Level 10, analysis and reviews use ${name}.`,
    builtInUse: "Level 10, analysis and reviews use the built-in network.",
    kept: "On this computer",
    builtIn: "Built-in",
    builtInDetail: "Ranka’s own. It plays on every board.",
    size: (bytes: number) => `${megabytes(bytes)} MB`,
    remove: (name: string) => `Remove ${name}`,
    reallyRemove: "Remove",
    keep: "Keep",
    offered: "From katagotraining.org",
    recommended: "Recommended",
    quick: (size: number) => `${size} MB. Small and quick: the one for most computers.`,
    slow: (size: number) => `${size} MB. Sees more at a glance, but is much slower.`,
    download: "Download",
    resume: "Resume",
    progress: (name: string) => `Downloading ${name}`,
    connecting: "Connecting…",
    soFar: (bytes: number, total: number | null) =>
      total ? `${megabytes(bytes)} of ${megabytes(total)} MB` : `${megabytes(bytes)} MB so far`,
    checking: "Checking that it loads…",
    add: "Add a file",
    file: "A network’s file",
    adding: (name: string) => `Adding ${name}…`,
  },
};
