export const learn = {
  learn: {
    title: "Learn to play",
    steps: "Steps",
    stepName: (step: number, title: string) => `Step ${step}: ${title}`,
    next: "Next",
    skip: "Skip",
    again: "Try again",
    show: "Show me",
    shown: "Play on the green square.",
    refused: {
      occupied: "There is a stone there already. Choose an empty crossing.",
      suicide: "A stone there would have no liberties, so it is not allowed.",
      ko: "You may not take the ko straight back.",
      superko: "That would repeat an earlier position.",
    },
    lessons: {
      liberties: {
        title: "Stones breathe",
        text: "In Go, two players take turns to surround more of the board. You are Black. Stones go where the lines cross, and never move.",
        task: "Put a stone anywhere.",
        right:
          "The dots are its liberties: the empty points beside it, where it breathes. It has four in the open, three on the edge and two in a corner.",
        wrong: "Choose any empty crossing.",
      },
      capture: {
        title: "Capturing",
        text: "A stone with no liberties left is captured. This white stone has only one. That is called atari.",
        task: "Fill its last liberty.",
        right: "Captured! The stone leaves the board, and you keep it as a prisoner.",
        wrong: "White still has a liberty, at the dot. Only the lines count, not the diagonals.",
      },
      chain: {
        title: "Stones stick together",
        text: "Stones joined by lines form a chain. They share their liberties, and are captured together.",
        task: "Find the last liberty of the three white stones, and capture them.",
        right: "All three at once! A chain stands or falls as one.",
        wrong: "The chain still breathes at the dot. Follow every line that leaves it.",
      },
      escape: {
        title: "Running away",
        text: "Now your own stone is in atari. Adding a stone to it can give it more room to breathe.",
        task: "Save your stone.",
        right: "Safe for now: your two stones share three liberties.",
        wrong: "White filled the last liberty and took your stone. Play on that point first.",
      },
      suicide: {
        title: "No room to breathe",
        text: "White has surrounded the marked point. What would happen to a black stone there?",
        task: "Try to play on the marked point.",
        right:
          "Not allowed! Your stone would have no liberties. That is called suicide, and you must choose another move.",
        wrong: "That move is fine. This time, try the marked point inside White’s stones.",
      },
      captureFirst: {
        title: "Unless it captures",
        text: "The same white stones, but now you surround them. The point inside is their very last liberty.",
        task: "Capture the white stones.",
        right:
          "Captures come first. White’s stones leave the board, and then yours has room to breathe.",
        wrong: "White’s last liberty is inside, at the dot. This time you may play there.",
      },
      ko: {
        title: "Ko",
        text: "White has just captured your stone on the marked point. But White’s new stone is in atari too…",
        task: "Try to take it straight back.",
        right:
          "Not yet! You could both capture back and forth for ever. This is a ko: you must play somewhere else first.",
        wrong: "That is allowed. But first see what happens on the marked point.",
      },
      koAgain: {
        title: "Taking the ko back",
        text: "So you played somewhere else, and White answered you there. The board has changed, so the ko is open again.",
        task: "Now capture the white stone in the middle.",
        right: "Got it! Now it is White who has to wait a turn.",
        wrong: "White filled the ko, and the chance is gone. Capture while you can.",
      },
      eyes: {
        title: "Two eyes",
        text: "A space inside your stones is an eye. You saw that a group with one eye can be captured. With two, it never can.",
        task: "Split the space inside your group into two eyes.",
        right:
          "Alive for good! White would have to fill both eyes at once, and either one alone is suicide.",
        wrong: "White took the middle point, and you cannot make two eyes now. Get there first.",
      },
      counting: {
        title: "Who wins?",
        text: "Empty points walled in by your stones are your territory. Each is worth a point, and so is each prisoner.",
        task: "Your wall has a gap. Close it.",
        right:
          "Nothing is left to gain, so both players pass and count. In most games White also gets a few points, called komi, for going second.",
        wrong: "White slipped through the gap. Territory counts only when its wall is closed.",
      },
    },
    score: (black: number, white: number) => `Black has ${black} points and White ${white}.`,
    finale: {
      title: "You know the rules",
      text: "Warm up with Capture Go, where the first to capture a stone wins. Then play a real game against the gentlest level.",
      ending:
        "When you see nothing useful left to play, pass. The computer then takes off the stones that could not have escaped, and counts for you.",
      aids: "Liberties and atari warnings will be marked for you. You can turn them off in the settings.",
      captureGo: "Play Capture Go",
      firstGame: "Play a 9×9 game",
    },
  },
};
