// A page shows before its modules have run. What is done in that time is repeated for them, in order: the
// browser alone would ignore a button, or load the page again with the form's text in its address.

const loading = new AbortController();
const repeats = [];

function hold(event, again) {
  event.preventDefault();
  event.stopPropagation();
  repeats.push(again);
}

const options = { capture: true, signal: loading.signal };
addEventListener("submit", (event) => hold(event, () => event.target.requestSubmit(event.submitter)), options);
addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button) hold(event, () => button.click());
}, options);
for (const type of ["input", "change"]) {
  addEventListener(type, ({ target }) => {
    target.dataset.typedEarly = "";
    repeats.push(() => target.dispatchEvent(new Event(type, { bubbles: true })));
  }, options);
}
addEventListener("DOMContentLoaded", () => {
  loading.abort();
  for (const repeat of repeats) repeat();
});

// Here, or an early Enter would only add a line. Enter also ends a Korean syllable.
addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || !event.target.matches("[data-enter-submits]")) return;
  event.preventDefault();
  event.target.form.requestSubmit();
});
