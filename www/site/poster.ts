// A figure's outcome as SVG, in colours that follow the reader's scheme.

import { FONT, packPalette } from "../core/palette";
import { withStepper } from "../core/wasm";
import type { Language } from "../core/words";
import { attributesOf, type Options, pairsText, readOptions } from "../element/options";
import { inkProperties } from "../element/styles";

export const INKS_CSS = `:root{${inkProperties(0)}}@media (prefers-color-scheme:dark){:root{${inkProperties(1)}}}`;
const BY_PROPERTY = packPalette((ink) => `var(--_${ink})`, FONT);

export const optionsOf = (element: Element): Options => readOptions(attributesOf(element));

export interface Look {
  width: number;
  palette?: string;
  isBlind?: boolean;
}

export function posterOf(options: Options, language: Language, look: Look): { svg: string; description: string } {
  return withStepper(
    pairsText(options.scenario, language.t),
    (stepper) => {
      stepper.set_view(pairsText(options.view, language.t));
      stepper.set_blind(look.isBlind ?? false);
      stepper.show_outcome();
      while (stepper.seek_on());
      return { svg: stepper.svg(look.width, look.palette ?? BY_PROPERTY), description: stepper.describe() };
    },
    language,
  );
}

/** In a file of its own, a poster must bring its colours along. */
export const standalone = (svg: string): string => svg.replace("<title>", `<style>${INKS_CSS}</style><title>`);
