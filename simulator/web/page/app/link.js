// Links to a round. The game judges what they say.

import { causeOf, warn } from './messages.js';

const FIELDS = ['game', 'mode', 'stage', 'course'];

/**
 * Any other field is left alone, since apps add their own to the links that they pass on.
 * @param {import('./game.js').Game} game
 */
export function followLink(game) {
  const given = [...new URLSearchParams(location.search)];
  const values = FIELDS.map((field) => given.filter(([name]) => name.toLowerCase() === field).map(([, value]) => value));
  if (values.flat().length === 0) return;
  try {
    const repeated = FIELDS.find((_, index) => new Set(values[index]).size > 1);
    if (repeated) throw new Error(`it names more than one ${repeated}`);
    game.followLink(values.map(([value]) => value ?? ''));
  } catch (error) {
    warn('link', `This link cannot be followed: ${causeOf(error)}.`);
  }
}

/**
 * A link to the present round, or outside one, to Lob.
 * @param {import('./game.js').Game} game
 */
export function linkToRound(game) {
  const link = new URL(location.href);
  link.search = game.link();
  link.hash = '';
  return link;
}
