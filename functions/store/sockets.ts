import {
  ApiGatewayManagementApiClient,
  type ApiGatewayManagementApiClientConfig,
  DeleteConnectionCommand,
  GetConnectionCommand,
  GoneException,
  PostToConnectionCommand,
} from "@aws-sdk/client-apigatewaymanagementapi";

/** The open WebSocket connections. Each call answers false if that one has gone. */
export interface Sockets {
  send(connectionId: string, message: object): Promise<boolean>;
  isOpen(connectionId: string): Promise<boolean>;
  close(connectionId: string): Promise<boolean>;
}

const TIMEOUT_MS = 2000;

const unlessGone = (call: Promise<unknown>): Promise<boolean> =>
  call.then(
    () => true,
    (error: Error) => (error instanceof GoneException ? false : Promise.reject(error)),
  );

/** Those of a stage of API Gateway's WebSocket API, whose callback URL is the `endpoint`. */
export function gatewaySockets(options: ApiGatewayManagementApiClientConfig & { endpoint: string }): Sockets {
  const requestHandler = { connectionTimeout: TIMEOUT_MS, requestTimeout: TIMEOUT_MS, throwOnRequestTimeout: true };
  const client = new ApiGatewayManagementApiClient({ maxAttempts: 2, requestHandler, ...options });
  return {
    send: (ConnectionId, message) =>
      unlessGone(client.send(new PostToConnectionCommand({ ConnectionId, Data: JSON.stringify(message) }))),
    isOpen: (ConnectionId) => unlessGone(client.send(new GetConnectionCommand({ ConnectionId }))),
    close: (ConnectionId) => unlessGone(client.send(new DeleteConnectionCommand({ ConnectionId }))),
  };
}
