/** Where and how to serve TLS. All but the address is PEM. */
export interface Secure {
  /** On loopback. */
  readonly address: string
  readonly cert: string
  readonly key: string
  /** What signs the certificates of clients. Without it none is asked for. */
  readonly ca?: string
}
