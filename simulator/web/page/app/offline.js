// Playing offline, installing, and new releases. `worker.js` keeps the files.

import { find } from './dom.js';
import { RELOAD, warn } from './messages.js';

export function offerToInstall() {
  addEventListener('beforeinstallprompt', (event) => {
    // The browser's own banner would cover the buttons.
    event.preventDefault();
    const button = find('#install', HTMLElement);
    button.hidden = false;
    button.onclick = () => {
      button.hidden = true;
      void event.prompt();
    };
  });
}

/** It fails where there is no service worker, as on a page that is not HTTPS. The game needs none. */
export async function keepForOffline() {
  const workers = navigator.serviceWorker;
  let wasKept = workers.controller !== null;
  workers.addEventListener('controllerchange', () => {
    if (wasKept) warn('release', 'There is a new version of Lob. Reload when you are ready.', RELOAD);
    wasKept = true;
  });
  const registration = await workers.register('worker.js');
  // An installed game may stay open for weeks.
  document.addEventListener('visibilitychange', () => {
    if (!document.hidden) registration.update().catch(console.warn);
  });
}
