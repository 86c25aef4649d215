/** A WebSocket that mends itself. It also runs in a worker. */

/** Each wait is one step longer. Browsers hold back a page that fails too often. */
const RETRY_STEP_MS = 250;
const SLOWEST_RETRY_MS = 2000;

interface LineOptions {
  onOpen?(): void;
  onMessage?(data: string | ArrayBuffer): void;
  /** `reason` is the server's, or empty. Another try follows. */
  onLost?(reason: string): void;
  /** This much silence is a dead link that never closed. */
  silentSeconds?: number;
  /** Whether messages are due now. By default they always are. */
  expecting?(): boolean;
}

export class Line {
  socket: WebSocket | null = null;
  private retryMs = RETRY_STEP_MS;
  private retryTimer = 0;
  private watchdog = 0;

  constructor(
    private readonly url: string,
    private readonly options: LineOptions,
  ) {}

  open(): void {
    const { onOpen, onMessage, silentSeconds = Number.POSITIVE_INFINITY } = this.options;
    // Ticks are counted, not timed, so that a page that was busy or asleep is not misjudged.
    let [age, silence] = [0, 0];
    this.socket = new WebSocket(this.url);
    this.socket.binaryType = "arraybuffer";
    this.socket.onopen = () => onOpen?.();
    this.socket.onmessage = ({ data }) => {
      silence = 0;
      onMessage?.(data);
    };
    this.socket.onclose = ({ reason }) => this.retry(reason);
    this.watchdog = self.setInterval(() => {
      // Only a link that lasts earns a quick retry: the server may accept one just to refuse it.
      if (++age > 1 && this.socket?.readyState === WebSocket.OPEN) this.retryMs = RETRY_STEP_MS;
      if (this.options.expecting?.() === false) silence = 0;
      if (++silence > silentSeconds) this.retry("");
    }, 1000);
  }

  close(): void {
    clearTimeout(this.retryTimer);
    clearInterval(this.watchdog);
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = null;
  }

  private retry(reason: string): void {
    this.close();
    // By chance, so that a crowd that was cut off at once does not come back at once.
    const waitMs = this.retryMs * (1 - Math.random() / 2);
    this.retryTimer = self.setTimeout(() => this.open(), waitMs);
    this.retryMs = Math.min(this.retryMs + RETRY_STEP_MS, SLOWEST_RETRY_MS);
    this.options.onLost?.(reason);
  }
}
