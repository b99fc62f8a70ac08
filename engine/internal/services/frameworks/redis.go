package frameworks

func init() {
	registerBroker("Redis", func() []library {
		const redis, clients = "redis", "redis redisclient redis_client pub sub publisher subscriber pubsub pubclient subclient"
		return []library{
			{family: python, packages: "redis aioredis", receivers: clients, calls: rules{
				"publish xadd": sends(redis, at(0, "channel", "name")), "subscribe psubscribe": listensToEach(redis, 0),
			}},
			{family: script, packages: "redis ioredis", receivers: clients, calls: rules{
				"publish xadd xAdd": sends(redis, at(0)), "subscribe psubscribe pSubscribe": listensToEach(redis, 0),
			}},
			{family: goFamily, packages: "github.com/redis/go-redis github.com/go-redis/redis", calls: rules{
				"Publish": sends(redis, at(-2)), "XAdd": sends(redis, under("Stream")),
				"Subscribe PSubscribe": listensToEach(redis, 0),
			}},
			{family: jvm, packages: "redis.clients.jedis org.springframework.data.redis", calls: rules{
				"publish convertAndSend": sends(redis, at(0)),
				"subscribe psubscribe":   listensToEach(redis, 1),
				"addMessageListener":     listens(redis, func(c call) node { return c.arg(1).origin().arg(0) }),
			}},
			{family: dotnet, packages: "StackExchange.Redis", calls: rules{
				"Publish PublishAsync": sends(redis, redisChannel), "Subscribe SubscribeAsync": listens(redis, redisChannel),
			}},
		}
	})
}

// redisChannel reads a name, or RedisChannel.Literal(name).
func redisChannel(c call) node {
	if made := c.arg(0).origin(); made.isCall() && endsInAny(made.lastName(), "Literal Pattern RedisChannel") {
		return made.arg(0)
	}
	return c.arg(0)
}
