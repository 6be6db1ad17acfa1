/**
 * Starts an operator in this process, with no memory of an earlier start. If it throws or rejects before
 * the signal, the operator has died by itself.
 */
export type OperatorFunction = (context: {
  /** Where the first cluster answers, until the signal. */
  readonly url: string
  /** The text of a kubeconfig, as good for as long. */
  readonly kubeconfig: string
  /** Aborted by a crash and by `close`. The operator should then stop; it is cut off in any case. */
  readonly signal: AbortSignal
}) => unknown
