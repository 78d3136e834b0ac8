// A page shows before its modules have run. A press in that time is kept for them: the browser alone
// would ignore the button, or load the page again with the form's text in its address.

const loading = new AbortController();
let repeat;

function hold(event, again) {
  event.preventDefault();
  event.stopPropagation();
  repeat = again;
}

const options = { capture: true, signal: loading.signal };
addEventListener("submit", (event) => hold(event, () => event.target.requestSubmit(event.submitter)), options);
addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button) hold(event, () => button.click());
}, options);
addEventListener("DOMContentLoaded", () => {
  loading.abort();
  repeat?.();
});
