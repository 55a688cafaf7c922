// Shows how much of the program has arrived. All else is in Rust.

export default function loading() {
  const bar = /** @type {HTMLProgressElement} */ (document.getElementById("progress"));
  const message = /** @type {HTMLElement} */ (document.getElementById("message"));
  return {
    /** @param {{current: number, total: number}} bytes */
    onProgress({ current, total }) {
      if (total > 0) {
        bar.value = current / total;
      }
    },
    /** @param {unknown} error */
    onFailure(error) {
      bar.hidden = true;
      message.textContent = `Tidepool could not be loaded: ${error}. Reload the page to try again.`;
    },
  };
}
