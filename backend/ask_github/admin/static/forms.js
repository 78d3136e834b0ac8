// Sends forms to the API, and loads parts of pages. On a form or its button:
//   data-send="METHOD address"  sends the fields as JSON
//   data-confirm="question"     asks first
//   data-into="selector"        shows the reply there; otherwise the page is loaded again,
//   data-then="address"         or this one, in which {field} stands for a field's value
//   data-done="message"         is shown on that page
//   data-fill="name"            stays, and puts the reply's value of that name into the field
//   data-refresh="selector"     also loads that part again, as the form's own address would show it

import { isLeaving, leave, noteSaved, offerDiscard, restore } from "./unsaved.js";

const toast = document.querySelector("#toast");
let hiding;

export function say(message, failed = false) {
  toast.textContent = message;
  toast.classList.toggle("failed", failed);
  clearTimeout(hiding);
  hiding = setTimeout(() => toast.replaceChildren(), failed ? 12000 : 4000);
}

function valueOf(field) {
  if (field.type === "checkbox") return field.checked;
  if (field.dataset.as === "list") return [field.value];
  if (field.dataset.as === "words") return field.value.match(/[^\s,]+/g);
  return field.dataset.as === "optional" ? field.value || null : field.value;
}

async function call(method, address, body) {
  const headers = {
    Accept: "application/json",
    "Content-Type": "application/json",
    "X-CSRF-Token": document.querySelector("meta[name=csrf-token]").content,
  };
  const response = await fetch(address, { method, headers, body: JSON.stringify(body) }).catch(() => {
    throw new Error("The server did not answer.");
  });
  if (response.ok) return response.text();
  const { detail } = await response.json().catch(() => ({ detail: `The server answered ${response.status}.` }));
  if (response.status === 401) leave(); // to the login, and from there back to this page
  throw Object.assign(new Error(response.status === 401 ? "Your login has ended." : detail), { status: response.status });
}

const addressOf = (form) => `${form.action.split("?")[0]}?${new URLSearchParams(new FormData(form))}`;

async function refresh(form, selector) {
  const address = addressOf(form);
  const page = new DOMParser().parseFromString(await call("GET", address), "text/html");
  if (addressOf(form) !== address) return; // typed over in the meantime
  document.querySelector(selector).replaceWith(page.querySelector(selector));
  document.querySelectorAll(`${selector} [data-load]`).forEach(load);
  history.replaceState(null, "", address);
}

function selectLine(form, message) {
  const text = form.querySelector(".editor textarea");
  const line = Number(/, line (\d+)/.exec(message)?.[1]);
  if (!text || !line) return;
  const lines = text.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, one) => sum + one.length + 1, 0);
  text.focus({ preventScroll: true });
  text.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  text.scrollTop = (line - 5) * parseFloat(getComputedStyle(text).lineHeight);
}

async function submit(form, options) {
  const fields = Object.fromEntries([...form.elements].filter((one) => one.name).map((one) => [one.name, valueOf(one)]));
  const problem = form.querySelector("[data-problem]");
  const target = options.into && document.querySelector(options.into);
  const sentAs = addressOf(form);
  if (problem) problem.hidden = true;
  try {
    if (options.refresh) await refresh(form, options.refresh);
    const reply = await call(...options.send.split(" "), fields);
    if (options.fill) {
      const field = form.elements[options.fill];
      if (field.value !== fields[options.fill]) throw new Error("You typed in the meantime, so nothing was replaced.");
      field.value = JSON.parse(reply)[options.fill];
      field.dispatchEvent(new Event("input", { bubbles: true }));
      say(options.done);
    } else if (target) {
      const isOutdated = form.dataset.outdates && target.matches(form.dataset.outdates) && addressOf(form) !== sentAs;
      if (isOutdated) throw new Error("You typed in the meantime, so the result was for another text.");
      target.innerHTML = reply;
      target.querySelector("[autofocus]")?.focus();
      target.scrollIntoView({ block: "nearest" });
    } else {
      const filled = (text, write) => text?.replace(/{(\w+)}/g, (_, name) => write(fields[name]));
      noteSaved(form, fields, filled(form.dataset.keepThen, String));
      if ("forget" in options) sessionStorage.clear();
      const focus = form.querySelector("[id]")?.id;
      sessionStorage.carried = JSON.stringify({ message: options.done, focus });
      leave(filled(options.then, encodeURIComponent));
    }
  } catch (error) {
    if (target && !target.contains(form)) target.replaceChildren();
    if (error.status === 409 && form.dataset.keep && fields.base) {
      error.message += " Your text is still here: copy it, then discard it to see theirs.";
      offerDiscard(form);
    }
    if (!problem) return say(error.message, true);
    problem.textContent = error.message;
    problem.hidden = false;
    problem.scrollIntoView({ block: "nearest" });
    selectLine(form, error.message);
  }
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  const button = event.submitter ?? form.querySelector("button");
  const options = (button?.dataset.send ? button : form).dataset;
  if (!options.send) return;
  event.preventDefault();
  if (isLeaving || form.querySelector("[aria-busy]") || (options.confirm && !confirm(options.confirm))) return;
  button.ariaBusy = "true";
  await submit(form, options);
  button.ariaBusy = null;
});

// data-load="address" replaces an element with that part, after data-after milliseconds.
async function load(element) {
  await new Promise((resolve) => setTimeout(resolve, element.dataset.after ?? 0));
  try {
    const part = document.createRange().createContextualFragment(await call("GET", element.dataset.load));
    part.querySelectorAll("[data-load]").forEach(load);
    element.replaceWith(part);
  } catch (error) {
    if (element.dataset.after) {
      say(`${error.message} Trying again.`, true);
      element.dataset.after = 3000;
      return load(element);
    }
    element.classList.remove("waiting");
    element.textContent = error.message;
  }
}
document.querySelectorAll("[data-load]").forEach(load);

const carried = JSON.parse(sessionStorage.carried ?? "{}");
sessionStorage.removeItem("carried");
const messages = [carried.message, restore() && "What you had not saved is still here."].filter(Boolean);
if (messages.length) say(messages.join(" "));
if (document.activeElement === document.body) document.getElementById(carried.focus)?.focus({ preventScroll: true });
