import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

type Direction = 'up' | 'down';

/** The pub's network between some phones and the server: a loopback TCP proxy that fails as Wi-Fi does. */
export class Wifi {
  /** As a guest network's filter does. */
  blocksWebSockets = false;
  private inRange = true;
  private readonly sockets = new Set<Socket>();
  private readonly stalled = new WeakSet<Socket>();
  private readonly held: Partial<Record<Direction, (() => void)[]>> = {};
  private readonly listener = createServer((phone) => this.accept(phone));

  private constructor(private serverPort: number) {}

  static async to(serverPort: number): Promise<Wifi> {
    const wifi = new Wifi(serverPort);
    await once(wifi.listener.listen(0, '127.0.0.1'), 'listening');
    return wifi;
  }

  get url(): string {
    return `http://127.0.0.1:${(this.listener.address() as AddressInfo).port}`;
  }

  /** Every open connection goes silent for good, and neither end is told. New ones work. */
  stall(): void {
    for (const socket of this.sockets) this.stalled.add(socket);
  }

  /** Keeps back whatever travels one way, until `recover`. Up is towards the server. */
  hold(direction: Direction): void {
    this.held[direction] = [];
  }

  /** A dead spot: every connection fails, until `recover`. */
  drop(): void {
    this.inRange = false;
    for (const socket of this.sockets) socket.destroy();
  }

  recover(): void {
    this.inRange = true;
    for (const direction of ['up', 'down'] as const) {
      for (const deliver of this.held[direction] ?? []) deliver();
      delete this.held[direction];
    }
  }

  /** As a load balancer does when it takes a node out. */
  switchTo(serverPort: number): void {
    this.serverPort = serverPort;
    this.drop();
    this.recover();
  }

  close(): void {
    this.drop();
    this.listener.close();
  }

  private accept(phone: Socket): void {
    if (!this.inRange) {
      phone.destroy();
      return;
    }
    const server = connect(this.serverPort, '127.0.0.1');
    this.relay(phone, server, 'up');
    this.relay(server, phone, 'down');
  }

  private relay(from: Socket, to: Socket, direction: Direction): void {
    const pass = (deliver: () => void) => {
      if (this.stalled.has(from)) return;
      const queue = this.held[direction];
      if (queue) queue.push(deliver);
      else deliver();
    };
    this.sockets.add(from);
    from.on('data', (bytes) => {
      if (this.blocksWebSockets && /^upgrade: websocket/im.test(bytes.toString('latin1'))) {
        from.end('HTTP/1.1 403 Forbidden\r\ncontent-length: 0\r\n\r\n');
      } else {
        pass(() => to.write(bytes));
      }
    });
    // An error is followed by a close.
    from.on('error', () => {});
    from.on('close', () => {
      this.sockets.delete(from);
      pass(() => to.end());
    });
  }
}
