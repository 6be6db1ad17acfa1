import { describeRequest } from '../../programs/request-error.js'
import { type ApiRequest, type ApiResponse, writesSecret } from '../../programs/wire.js'

const REMEMBERED_WARNINGS = 1_000

/** A server repeats its warning, such as of a deprecated version, on every request. Once is enough. */
export class ServerWarnings {
  private readonly told = new Set<string>()

  constructor(private readonly log: (message: string) => void) {}

  note(cluster: string, request: ApiRequest, { warnings }: ApiResponse): void {
    if (!warnings) return
    for (const warning of warnings) {
      if (this.told.has(warning)) continue
      if (this.told.size >= REMEMBERED_WARNINGS) this.told.clear()
      this.told.add(warning)
      const words = writesSecret(request) ? '(hidden, as it may quote a Secret)' : warning
      this.log(`${cluster} warns about ${describeRequest(request)}: ${words}`)
    }
  }
}
