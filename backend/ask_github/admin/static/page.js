// What makes pages pleasant: the theme, tooltips, filters, dialogs and the editor's keys.

import { say } from "./forms.js";
import { leave } from "./unsaved.js";

function on(type, selector, handle) {
  const listener = (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  };
  document.addEventListener(type, listener, true);
}

on("click", "[data-theme-switch]", () => {
  const root = document.documentElement.dataset;
  const isDark = root.theme ? root.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.theme = isDark ? "light" : "dark";
  document.cookie = `theme=${root.theme}; path=/admin; max-age=31536000; samesite=lax`;
});

on("click", "[data-open]", (button) => document.querySelector(button.dataset.open).showModal());
on("click", "[data-close]", (button) => button.closest("dialog").close());
on("close", "dialog:has([data-reload-on-close])", () => leave());
on("click", "[data-copy]", async (button) => {
  const field = document.querySelector(button.dataset.copy);
  field.select();
  if (!navigator.clipboard) return say("Selected. This browser copies only over HTTPS, so press Ctrl+C.");
  await navigator.clipboard.writeText(field.value);
  button.textContent = "Copied";
});

on("change", "[data-live] select", (select) => select.form.requestSubmit());
on("formdata", "form[method=get]", (_, { formData }) => {
  for (const [name, value] of [...formData]) if (!value) formData.delete(name);
});
on("input", "[data-filter]", (input) => {
  const words = input.value.toLowerCase().split(/\s+/);
  for (const row of document.querySelectorAll(input.dataset.filter)) {
    row.hidden = !words.every((word) => row.textContent.toLowerCase().includes(word));
  }
});
on("keydown", "body", (_, event) => {
  const search = document.querySelector(".search");
  if (event.key !== "/" || !search || event.target.matches("input, textarea, select")) return;
  event.preventDefault();
  search.focus();
});

const tip = document.querySelector("#tip");
function showTip(element) {
  const box = element.getBoundingClientRect();
  tip.textContent = element.getAttribute("aria-label");
  tip.hidden = false;
  const fitsRight = box.right + tip.offsetWidth + 16 < innerWidth;
  tip.style.left = `${Math.max(fitsRight ? box.right + 8 : box.left - tip.offsetWidth - 8, 4)}px`;
  tip.style.top = `${box.top}px`;
}
for (const type of ["pointerover", "focusin"]) on(type, "[data-tip]", showTip);
for (const type of ["pointerout", "focusout"]) on(type, "[data-tip]", () => (tip.hidden = true));
on("keydown", "[data-arrows] a", (link, event) => {
  const next = { ArrowLeft: link.previousElementSibling, ArrowRight: link.nextElementSibling }[event.key];
  if (next?.matches("a")) next.focus();
});

function numberLines(text) {
  const gutter = text.previousElementSibling;
  gutter.textContent = `${text.value.split("\n").map((_, index) => index + 1).join("\n")}\n\n`;
  gutter.scrollTop = text.scrollTop;
}
document.querySelectorAll(".editor textarea").forEach(numberLines);
on("input", ".editor textarea", numberLines);
on("scroll", ".editor textarea", (text) => (text.previousElementSibling.scrollTop = text.scrollTop));
// What was worked out for a form's earlier text is not shown beside its new one.
on("input", "[data-outdates]", (form) => document.querySelectorAll(form.dataset.outdates).forEach((part) => part.replaceChildren()));

let escaped = false;
on("keydown", "[data-tabs]", (text, event) => {
  if (event.key === "Tab" && !event.shiftKey && !escaped) {
    event.preventDefault();
    text.setRangeText("\t", text.selectionStart, text.selectionEnd, "end");
    text.dispatchEvent(new Event("input"));
  }
  escaped = event.key === "Escape";
});

for (const current of document.querySelectorAll(".side nav [aria-current], .menu [aria-current]")) {
  current.parentElement.scrollLeft = current.offsetLeft - innerWidth / 3;
}
