// One process, so that the tests share one Chromium.

import './play.js';
import './input.js';
import './sound.js';
import './files.js';
import './storage.js';
import './links.js';
import './offline.js';
import './layout.js';
