import type { Reach } from "../../api/generated";

export const links = {
  links: {
    share: "Share",
    titles: {
      watch: "Let others watch",
      review: "Invite people to follow",
      lobby: "Invite people",
    },
    purposes: {
      watch: "Those who open it can watch, but cannot play or see your other games.",
      review: "Those who open it see your moves, marks and comments as you make them.",
      lobby: "Those who open it can play each other and watch. They cannot see your own games.",
    },
    code: "QR code of the link",
    address: "Link",
    copy: "Copy",
    copied: "Copied",
    send: "Send the link",
    reach: {
      machine: "This link works only on this computer.",
      network: "This link works on the same network (Wi-Fi), and not from the internet.",
      public: "This link works for anyone who can reach this address.",
    } satisfies Record<Reach, string>,
    network: "Let in devices on this network",
    restart: "The host can let in devices on its network, by starting Ranka with:",
    command: "ranka serve --lan",
    phone: "Use a phone as the camera",
    scan: "Scan this with a phone on the same network (Wi-Fi).",
    private: "This link opens all your games, so keep it to yourself.",
    noPhone: "Ranka is not offering a secure address on your network.",
    secure: "Open the secure page",
    warning:
      "The browser warns you once that the connection is not private, because Ranka made its own certificate. Choose Advanced and Proceed; on an iPhone, Show Details and visit this website.",
  },
};
