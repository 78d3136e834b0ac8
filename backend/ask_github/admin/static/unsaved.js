// Keeps what is typed in a form with data-keep="name" until it is saved or discarded, through
// reloads, Back and logins. The form's `base` is kept with it, so a newer text is never overwritten.

const typedFields = (form) => [...form.querySelectorAll("textarea[name], input[name]:not([type=hidden])")];
const read = (form, property) => Object.fromEntries(typedFields(form).map((one) => [one.name, one[property]]));
const isSame = (one, other) => Object.keys(one).every((name) => one[name].trim() === other[name]?.trim());
const keyOf = (name) => `unsaved ${name}`;
const startedFrom = new WeakMap();
export let isLeaving = false;

function keep(form, name = form.dataset.keep) {
  const typed = read(form, "value");
  const from = startedFrom.get(form) ?? read(form, "defaultValue");
  form.toggleAttribute("data-edited", !isSame(typed, from));
  if (isSame(typed, from)) sessionStorage.removeItem(keyOf(name));
  else sessionStorage.setItem(keyOf(name), JSON.stringify({ typed, from, base: form.elements.base?.value }));
}

export function offerDiscard(form) {
  if (!form.dataset.keep || !form.elements.base || form.querySelector("[data-discard]")) return;
  const button = Object.assign(document.createElement("button"), { type: "button", className: "quiet" });
  button.textContent = "Discard my text";
  button.dataset.discard = "";
  button.addEventListener("click", () => {
    sessionStorage.removeItem(keyOf(form.dataset.keep));
    leave();
  });
  form.querySelector(".card-foot button").before(button);
}

// What was typed while the save was on its way stays unsaved, under the name that the next page gives it.
export function noteSaved(form, sent, nextName) {
  if (!form.dataset.keep) return;
  sessionStorage.removeItem(keyOf(form.dataset.keep));
  form.dataset.keep = nextName ?? form.dataset.keep;
  startedFrom.set(form, Object.fromEntries(typedFields(form).map(({ name }) => [name, sent[name]])));
  keep(form);
}

// The page stays on screen until the next has arrived. It takes no more presses, which would be lost or sent twice.
export function leave(address) {
  isLeaving = true;
  for (const button of document.querySelectorAll("button")) button.inert = true;
  if (address) location.assign(address);
  else location.reload();
}

// What was typed into a field before its kept text was back, without the text that the page came with.
function typedEarly({ value, defaultValue, dataset }) {
  if (!("typedEarly" in dataset)) return "";
  let [start, end] = [0, 0];
  const most = Math.min(value.length, defaultValue.length);
  while (start < most && value[start] === defaultValue[start]) start++;
  while (start + end < most && value.at(-1 - end) === defaultValue.at(-1 - end)) end++;
  return value.slice(start, value.length - end);
}

// Whether any text was brought back.
export function restore() {
  const forms = [...document.querySelectorAll("[data-keep]")].filter((form) => {
    const kept = JSON.parse(sessionStorage.getItem(keyOf(form.dataset.keep)));
    if (!kept) return false;
    if (form.elements.base && !isSame(read(form, "defaultValue"), kept.from)) {
      form.elements.base.value = kept.base;
      startedFrom.set(form, kept.from);
    }
    for (const field of typedFields(form)) {
      if (field.name in kept.typed) field.value = kept.typed[field.name] + typedEarly(field);
    }
    keep(form);
    offerDiscard(form);
    return true;
  });
  return forms.length > 0;
}

document.addEventListener("input", ({ target }) => target.form?.dataset.keep && keep(target.form));
// Closing the tab would lose it.
addEventListener("beforeunload", (event) => {
  if (!isLeaving && document.querySelector("[data-edited]")) event.preventDefault();
});
// A page from the browser's memory may be stale, or belong to a login that has ended.
addEventListener("pageshow", (event) => event.persisted && leave());
