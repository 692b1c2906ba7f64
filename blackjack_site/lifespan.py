"""Starts and stops the live tables with the server."""

from asgiref.typing import ASGIReceiveCallable, ASGISendCallable

from tables.live import lifecycle


class Lifespan:
    def __init__(self) -> None:
        self._started = False

    async def start(self) -> None:
        """Start once: a request that arrives during shutdown must not take tables back."""
        if not self._started:
            await lifecycle.start()
            self._started = True

    async def stop(self) -> None:
        await lifecycle.stop()

    async def follow(self, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
        """Speak the ASGI lifespan protocol."""
        await receive()
        try:
            await self.start()
        except lifecycle.StartupRefused as refusal:
            await send({"type": "lifespan.startup.failed", "message": str(refusal)})
            return
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await self.stop()
        await send({"type": "lifespan.shutdown.complete"})
