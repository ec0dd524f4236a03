// Saves, replays and friends, in Chromium. These files are one process, so that they share one browser.

import './files.js';
import './replays.js';
import './storage.js';
import './lasting.js';
import './friends.js';
