// What only some browsers have, and TypeScript does not declare.

interface Navigator {
  keyboard?: { getLayoutMap(): Promise<Map<string, string>> };
}

interface WindowEventMap {
  beforeinstallprompt: Event & { prompt(): Promise<void> };
}
