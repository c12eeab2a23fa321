import { randomUUID } from 'node:crypto';
import type { Server } from './server';

interface Venue {
  venue_id: string;
  screen_key: string;
  tables: { id: string; code: string }[];
}

/** A venue whose nights are driven through the public calls, with no console and no phones. */
export class ScriptedNight {
  private venue!: Venue;
  private session_id = '';
  private teams: string[] = [];

  private constructor(
    private readonly server: Server,
    private readonly token: string,
  ) {}

  static async at(server: Server, name: string, tables: number, host: string = randomUUID()): Promise<ScriptedNight> {
    const night = new ScriptedNight(server, await server.run('token', host));
    night.venue = await night.call('/api/host/create_venue', { name, tables });
    return night;
  }

  get screenUrl(): string {
    return `${this.server.url}/screen/${this.venue.screen_key}`;
  }

  get consoleUrl(): string {
    return `${this.server.url}/host/nights/${this.session_id}`;
  }

  /** A browser that sends these is the host. */
  get headers(): Record<string, string> {
    return { authorization: `Bearer ${this.token}` };
  }

  /** Counted from 0. */
  table(at: number) {
    return this.venue.tables[at];
  }

  claim(team: number) {
    return { session_id: this.session_id, participant_id: this.teams[team] };
  }

  async write(quiz: object): Promise<string> {
    return (await this.call('/api/host/create_quiz', { quiz })).quiz_id;
  }

  get venueUrl(): string {
    return `${this.server.url}/host/venues/${this.venue.venue_id}`;
  }

  tableUrl(table: number): string {
    return `${this.server.url}/t/${this.venue.tables[table]?.code}`;
  }

  async open(quiz: object, options: object = {}): Promise<void> {
    const quiz_id = await this.write(quiz);
    const opened = await this.call('/api/host/open_session', { venue_id: this.venue.venue_id, quiz_id, ...options });
    this.session_id = opened.session_id;
    this.teams = [];
  }

  /** Each at the next free table. A team is known from then on by its place in the order of arrival. */
  async join(...names: string[]): Promise<void> {
    for (const name of names) {
      const table_code = this.venue.tables[this.teams.length]?.code;
      this.teams.push((await this.call('/api/play/join', { table_code, name })).participant_id);
    }
  }

  host(call: string, input: object = {}) {
    return this.call(`/api/host/${call}`, { session_id: this.session_id, ...input });
  }

  play(team: number, call: string, input: object) {
    return this.call(`/api/play/${call}`, { ...this.claim(team), ...input });
  }

  /** What this team's phone would be sent. */
  view(team: number) {
    return this.play(team, 'resume', { table_code: this.table(team).code });
  }

  /** Best first, such as `1 Ants 2`: rank, name and score. */
  async standings(): Promise<string[]> {
    const rows: { rank: number; name: string; score: number }[] = (await this.host('state')).leaderboard;
    return rows.map(({ rank, name, score }) => `${rank} ${name} ${score}`);
  }

  async control(type: string, details: object = {}): Promise<void> {
    await this.host('control', { step: (await this.host('state')).step, action: { type, ...details } });
  }

  next(): Promise<void> {
    return this.control('next');
  }

  /** Gives the file as a question refers to it. */
  upload(file: Buffer) {
    return this.call('/host/media', file);
  }

  private async call(path: string, input: object) {
    const headers = { ...this.headers, 'content-type': 'application/json' };
    const body = Buffer.isBuffer(input) ? new Uint8Array(input) : JSON.stringify(input);
    const reply = await fetch(this.server.url + path, { method: 'POST', headers, body });
    const text = await reply.text();
    // Playwright would record an `expect` as a step, which takes longer than the call.
    if (reply.status !== 200) throw new Error(`${path} gave ${reply.status}: ${text}`);
    return JSON.parse(text);
  }
}
