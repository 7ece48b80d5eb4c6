// One of the dialog's inputs, under its label.
import { h } from "../../../core/dom";

export const field = (label: string, input: HTMLElement): HTMLElement => h("label", {}, h("span", {}, label), input);
