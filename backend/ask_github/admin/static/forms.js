// Sends forms to the API, and loads parts of pages. On a form or its button:
//   data-send="METHOD address"  sends the fields as JSON
//   data-confirm="question"     asks first
//   data-into="selector"        shows the reply there; otherwise the page is loaded again,
//   data-then="address"         or this one, in which {field} stands for a field's value
//   data-done="message"         is shown on that page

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
  const advice = {
    401: "Your login has ended. Copy any unsaved text, then reload.",
    409: `${detail} Your text is still here: copy it, then reload to see theirs.`,
  };
  throw new Error(advice[response.status] ?? detail);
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
  if (problem) problem.hidden = true;
  try {
    const reply = await call(...options.send.split(" "), fields);
    if (target) {
      target.innerHTML = reply;
      target.querySelector("[autofocus]")?.focus();
      target.scrollIntoView({ block: "nearest" });
    } else {
      delete form.dataset.edited;
      const focus = form.querySelector("[id]")?.id;
      sessionStorage.carried = JSON.stringify({ message: options.done, focus });
      if (options.then) location.assign(options.then.replace(/{(\w+)}/g, (_, name) => encodeURIComponent(fields[name])));
      else location.reload();
    }
  } catch (error) {
    if (target && !target.contains(form)) target.replaceChildren();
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
  if (form.querySelector("[aria-busy]") || (options.confirm && !confirm(options.confirm))) return;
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
    element.classList.remove("waiting");
    element.textContent = error.message;
  }
}
document.querySelectorAll("[data-load]").forEach(load);

const carried = JSON.parse(sessionStorage.carried ?? "{}");
sessionStorage.removeItem("carried");
if (carried.message) say(carried.message);
document.getElementById(carried.focus)?.focus({ preventScroll: true });
