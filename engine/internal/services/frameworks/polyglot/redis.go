package polyglot

import "github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"

func init() {
	scan.RegisterBroker("Redis", func() []scan.Library {
		const redis, clients = "redis", "redis redisclient redis_client pub sub publisher subscriber pubsub pubclient subclient"
		return []scan.Library{
			{Family: scan.Python, Packages: "redis aioredis", Receivers: clients, Calls: scan.Rules{
				"publish xadd": scan.Sends(redis, scan.At(0, "channel", "name")), "subscribe psubscribe": scan.ListensToEach(redis, 0),
			}},
			{Family: scan.JavaScript, Packages: "redis ioredis", Receivers: clients, Calls: scan.Rules{
				"publish xadd xAdd": scan.Sends(redis, scan.At(0)), "subscribe psubscribe pSubscribe": scan.ListensToEach(redis, 0),
			}},
			{Family: scan.Go, Packages: "github.com/redis/go-redis github.com/go-redis/redis", Calls: scan.Rules{
				"Publish": scan.Sends(redis, scan.At(-2)), "XAdd": scan.Sends(redis, scan.Under("Stream")),
				"Subscribe PSubscribe": scan.ListensToEach(redis, 0),
			}},
			{Family: scan.JVM, Packages: "redis.clients.jedis org.springframework.data.redis", Calls: scan.Rules{
				"publish convertAndSend": scan.Sends(redis, scan.At(0)),
				"subscribe psubscribe":   scan.ListensToEach(redis, 1),
				"addMessageListener":     scan.Listens(redis, func(c scan.Call) scan.Node { return c.Arg(1).Origin().Arg(0) }),
			}},
			{Family: scan.DotNet, Packages: "StackExchange.Redis", Calls: scan.Rules{
				"Publish PublishAsync": scan.Sends(redis, redisChannel), "Subscribe SubscribeAsync": scan.Listens(redis, redisChannel),
			}},
		}
	})
}

// redisChannel reads a name, or RedisChannel.Literal(name).
func redisChannel(c scan.Call) scan.Node {
	if made := c.Arg(0).Origin(); made.IsCall() && scan.EndsInAny(made.LastName(), "Literal Pattern RedisChannel") {
		return made.Arg(0)
	}
	return c.Arg(0)
}
