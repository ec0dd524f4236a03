// A display that gives frames only when a test asks, so that a test has the same result however
// busy the machine is. This function runs in the page, before the page's own scripts.

export function installDisplay() {
  const request = window.requestAnimationFrame;
  let waiting;
  // A browser's driver asks for frames too.
  window.requestAnimationFrame = (callback) => (callback.name === 'frame' ? void (waiting = callback) : request(callback));
  const find = (selector) => document.querySelector(selector);
  const bytesOf = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const pixelsIn = (canvas) => new Uint32Array(canvas.getContext('2d').getImageData(0, 0, 240, 240).data.buffer);
  /** Resolves after the next change to the page. */
  const change = () => new Promise((resolve) => {
    const observer = new MutationObserver(() => resolve(observer.disconnect()));
    observer.observe(document.body, { subtree: true, childList: true });
  });

  window.display = {
    // Well ahead of the real clock, which stamps the events that a test does not.
    now: 1e6,
    isWanted: () => waiting !== undefined,
    screen: () => find('#screen').getAttribute('aria-label').replace('The game: ', ''),
    /** Every message but the advice on keeping a save, which comes in its own time. */
    messages: () => [...document.querySelectorAll('#messages > :not([data-topic=protect]) span')].map((span) => span.textContent),

    run(ms, hertz) {
      for (let count = 0; count < Math.round((ms * hertz) / 1000); count += 1) {
        this.now += 1000 / hertz;
        waiting(this.now);
      }
    },

    /** Holds a key, by events that are made in the page and stamped by this display. */
    hold(code, ms, hertz) {
      for (const type of ['keydown', 'keyup']) {
        const event = new KeyboardEvent(type, { code, bubbles: true, cancelable: true });
        document.body.dispatchEvent(Object.defineProperty(event, 'timeStamp', { value: this.now }));
        this.run(type === 'keydown' ? ms : 250, hertz);
      }
    },

    /** Makes these presses, which are timed from now, to the millisecond. */
    press(presses) {
      const KEYS = { up: 'ArrowUp', down: 'ArrowDown', left: 'ArrowLeft', right: 'ArrowRight', a: 'Space', b: 'KeyX', x: 'KeyC', y: 'KeyP' };
      const start = this.now;
      for (const { atMs, button, down } of presses) {
        while (this.now + 100 <= start + atMs) this.run(100, 10);
        const event = new KeyboardEvent(down ? 'keydown' : 'keyup', { code: KEYS[button], bubbles: true, cancelable: true });
        document.body.dispatchEvent(Object.defineProperty(event, 'timeStamp', { value: start + atMs }));
      }
    },

    /** Opens the menu, which pauses the game, and returns in base 64 the file that one of its buttons would download. */
    async download(button) {
      let file;
      const { click } = HTMLAnchorElement.prototype;
      const { createObjectURL } = URL;
      URL.createObjectURL = (blob) => ((file = blob), '');
      HTMLAnchorElement.prototype.click = () => {};
      find('#open-menu').click();
      find(button).click();
      Object.assign(URL, { createObjectURL });
      Object.assign(HTMLAnchorElement.prototype, { click });
      return btoa(Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(''));
    },

    /** Opens the menu, which pauses the game, reads a property of something there, and closes it. */
    readInMenu(selector, property) {
      find('#open-menu').click();
      const value = find(selector)[property];
      find('#menu').close();
      return value;
    },

    drop(name, base64) {
      const event = new Event('drop', { bubbles: true, cancelable: true });
      document.body.dispatchEvent(Object.assign(event, { dataTransfer: { files: [new File([bytesOf(base64)], name)] } }));
    },

    /** Drops a replay, and plays it fast until it is over or has stopped. */
    async watch(name, base64) {
      this.drop(name, base64);
      const isShown = () => find('#replay-name').textContent === name;
      while (!isShown() && this.messages().length === 0) await change();
      if (!isShown()) throw new Error(this.messages()[0]);
      find('#replay-faster').click();
      // The game plays eight ticks to a frame at most.
      while (this.messages().length === 0) this.run(400, 7.5);
    },

    /** How many of the screen's pixels are not those of a PNG, as RGB565. */
    async pixelsUnlike(base64) {
      const expected = Object.assign(document.createElement('canvas'), { width: 240, height: 240 });
      expected.getContext('2d', { willReadFrequently: true }).drawImage(await createImageBitmap(new Blob([bytesOf(base64)])), 0, 0);
      const actual = pixelsIn(find('#screen'));
      return pixelsIn(expected).filter((pixel, index) => (pixel ^ actual[index]) & 0xf8fcf8).length;
    },
  };
}
