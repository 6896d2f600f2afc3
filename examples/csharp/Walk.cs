// Joins a running server as a player, and walks for two seconds.
//
//     mcs -out:walk.exe examples/csharp/*.cs
//     mono walk.exe [ws://127.0.0.1:7777/ws]

using System;
using System.Collections.Generic;
using System.IO;
using System.Net.WebSockets;
using System.Threading;
using System.Threading.Tasks;
using Throng;

static class Walk
{
    const int Steps = 40;

    static int Main(string[] args)
    {
        try
        {
            Visit(new Uri(args.Length > 0 ? args[0] : "ws://127.0.0.1:7777/ws")).GetAwaiter().GetResult();
            return 0;
        }
        catch (Exception error)
        {
            Console.Error.WriteLine(error.Message);
            return 1;
        }
    }

    static async Task Visit(Uri address)
    {
        using (var socket = new ClientWebSocket())
        {
            socket.Options.AddSubProtocol("throng.v1");
            await socket.ConnectAsync(address, CancellationToken.None);
            string token = Environment.GetEnvironmentVariable("THRONG_TOKEN");
            await Send(socket, new Dictionary<string, object> { ["kind"] = "hello", ["role"] = "player", ["token"] = token });
            var replica = new Replica(await Receive(socket));

            // A game would send an intent each tick of its own clock, and draw replica.People each frame.
            for (int seq = 1; replica.Self == null || replica.Self.Seq < Steps;)
            {
                Fields message = await Receive(socket);
                replica.Apply(message);
                if (message.Text("kind") != "delta") continue;
                await Send(socket, new Dictionary<string, object> { ["kind"] = "ack", ["n"] = replica.Deltas });
                if (seq > Steps || replica.Paused) continue;
                await Send(socket, new Dictionary<string, object> { ["kind"] = "intent", ["seq"] = seq++, ["forward"] = 127 });
            }
            Point way = replica.Self.Feet - replica.World.All.Point("start");
            double metres = Math.Sqrt(way.X * way.X + way.Z * way.Z);
            Console.WriteLine(FormattableString.Invariant($"walked {metres:F1} m in {replica.World.Name}, among {replica.People.Count - 1} others"));
            await socket.CloseOutputAsync(WebSocketCloseStatus.NormalClosure, "", CancellationToken.None);
        }
    }

    static Task Send(WebSocket socket, object message) =>
        socket.SendAsync(new ArraySegment<byte>(MessagePack.Encode(message)), WebSocketMessageType.Binary, true, CancellationToken.None);

    static async Task<Fields> Receive(WebSocket socket)
    {
        var whole = new MemoryStream();
        var buffer = new ArraySegment<byte>(new byte[16384]);
        WebSocketReceiveResult part;
        do
        {
            part = await socket.ReceiveAsync(buffer, CancellationToken.None);
            if (part.MessageType == WebSocketMessageType.Close)
                throw new IOException($"closed with {(int?)part.CloseStatus}: {part.CloseStatusDescription}");
            whole.Write(buffer.Array, 0, part.Count);
        } while (!part.EndOfMessage);
        return new Fields(MessagePack.Decode(whole.ToArray()));
    }
}
