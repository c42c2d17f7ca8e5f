import type { Connection } from "./connection.js";
import type * as types from "./generated/types.js";

/** Your call of a model. It gives the model's reply, as text or as parsed JSON. */
export type TrackModel = (prompt: types.TrackPrompt) => unknown;

export type InferTrackOptions = Omit<types.InferTrackRequest, "reply" | "attempt">;

export async function inferTrack(
  connection: Connection,
  model: TrackModel,
  options: InferTrackOptions,
): Promise<types.Track> {
  let replied = {};
  for (let attempt = 1; ; attempt++) {
    const { prompt, track } = await connection.send<types.InferTrackStep>("infer_track", { ...options, ...replied });
    if (!prompt) return track as types.Track;
    // Null would read as no reply at all, and the attempt would not count.
    replied = { reply: (await model(prompt)) ?? "", attempt };
  }
}
